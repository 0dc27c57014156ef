<macros><macro name="a" ref="b"/><macro name="b"/></macros>
