<diff><add sel="/macros"><macro name="a"/><macro name="a"/></add><remove sel="//macro[@name='a']"/></diff>
