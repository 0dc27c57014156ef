<macros><macro name="a"><component ref="b"/></macro></macros>
