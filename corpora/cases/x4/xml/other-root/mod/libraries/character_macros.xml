<components/>
