<?xml version='1.0' encoding='windows-1251'?><diff><add sel='/macros'><macro name='Ж'/><macro name='&#x416;'/></add><remove sel="//macro[@name='&#x416;']"/></diff>
