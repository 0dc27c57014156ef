<diff><remove sel="/macros"/></diff>
