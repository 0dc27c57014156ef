<macros><macro name="a"><properties><models><model type="torso" ref="body"/><model type="props" ref="hat"/></models></properties></macro></macros>
