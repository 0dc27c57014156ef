<?xml version='1.0' encoding='windows-1252'?><diff><add sel='/macros'><macro name='€'/><macro name='&#x20AC;'/></add><remove sel="//macro[@name='&#x20AC;']"/></diff>
