<diff><remove sel="//macro[@name='a']/properties"/></diff>
