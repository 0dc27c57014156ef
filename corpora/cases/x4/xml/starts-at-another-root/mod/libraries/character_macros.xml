<diff><add sel="/macro"><macro name="a"/></add></diff>
