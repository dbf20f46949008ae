[M2] (torus-life)
#R B36/S23
#G 12
#N Soup № 1
#O The test suite
#C First comment.
#C Second comment, with a café.
$$.*.*..**$.....*$...**$.....***$..**$.*.....*$
4 0 1 0 0
5 0 2 0 0
6 0 3 0 0
$$.**$...*$...*$...*$$..**$
4 5 0 0 0
5 6 0 0 0
6 7 0 0 0
7 0 0 4 8
