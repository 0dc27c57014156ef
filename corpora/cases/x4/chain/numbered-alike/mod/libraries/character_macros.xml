<macros><macro name="base_2"/><macro name="child" ref="base_1"/></macros>
