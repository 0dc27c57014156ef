<diff><remove sel="//macro[@name='a'"/></diff>
