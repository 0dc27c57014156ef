<diff><append sel="/macros"/></diff>
