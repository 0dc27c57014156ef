<content id="mod"/>
