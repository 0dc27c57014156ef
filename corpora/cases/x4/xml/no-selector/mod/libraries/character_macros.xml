<diff><add><macro name="a"/></add></diff>
