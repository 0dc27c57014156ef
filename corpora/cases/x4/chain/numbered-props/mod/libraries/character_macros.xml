<macros><macro name="a"><properties><models><model type="props4"/></models></properties></macro></macros>
