<diff><add sel="/macros"></diff>
