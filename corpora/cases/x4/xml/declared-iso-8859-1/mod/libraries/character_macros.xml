<?xml version='1.0' encoding='iso-8859-1'?><diff><add sel='/macros'><macro name='ä'/><macro name='&#xE4;'/></add><remove sel="//macro[@name='&#xE4;']"/></diff>
