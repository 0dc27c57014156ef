<macros><macro name="a" ref="a"/></macros>
