<macros><macro name="a" ref="b"/><macro name="b" ref="a"/></macros>
