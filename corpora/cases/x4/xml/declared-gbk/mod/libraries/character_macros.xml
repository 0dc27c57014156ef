<?xml version='1.0' encoding='gbk'?><diff><add sel='/macros'><macro name='中'/><macro name='&#x4E2D;'/></add><remove sel="//macro[@name='&#x4E2D;']"/></diff>
