<diff><add sel="/characters/character[@name='pilots']"><select macro="stock"/></add></diff>
