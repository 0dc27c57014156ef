<macros><macro name="a"><properties><models><model type="torso" ref="extensions/mod/body"/><model type="props" ref="extensions/mod/hat"/></models></properties></macro></macros>
