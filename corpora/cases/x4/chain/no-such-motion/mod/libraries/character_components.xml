<components><component name="a"><properties><animations><animation name="idle" ref="extensions/mod/idle"/></animations></properties></component></components>
