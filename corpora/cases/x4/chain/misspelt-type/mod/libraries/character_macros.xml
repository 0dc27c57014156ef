<macros><macro name="a"><properties><models><model type="troso"/></models></properties></macro></macros>
