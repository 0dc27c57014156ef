<macros><macro name="&a;"/></macros>
