<diff><remove sel="/macro" silent="true"/></diff>
