<!-- <!DOCTYPE diff> --><diff/>
