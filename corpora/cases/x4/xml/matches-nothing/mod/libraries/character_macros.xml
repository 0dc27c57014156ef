<diff><add sel="/macros"><macro name="a"/></add><remove sel="//macro[@name='a']/properties"/></diff>
