<!DOCTYPE macros [<!ENTITY a "b">]>
<macros><macro name="&a;"/></macros>
