<macros><macro name="base"/><macro name="child" ref="bsae"/></macros>
