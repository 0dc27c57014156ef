<diff>
<add sel="/macros"><macro name="a"/><macro name="b"/></add>
<add sel="//macro[@name='a']" type="@class">npc</add>
<replace sel="//macro[@name='a']/@class">player</replace>
<remove sel="//macro[@name='b']"/>
</diff>
