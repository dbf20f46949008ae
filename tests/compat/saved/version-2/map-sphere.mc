[M2] (torus-life)
#R MAPdbFlIkpYt5HfavHYMD5hzcS7hsPRxCcQPDRMQYnrLx571dR+RG/OwqPYEXNhEOV4G8zOppZ2LmEWxunJLZm/NQ:S7
#G 3
$$$$.......*$.....*$......**$.....**$
4 0 0 0 1
5 0 0 0 2
6 0 0 0 3
$$$$**.*$*$*.**$*$
4 0 0 5 0
5 0 0 6 0
6 0 0 7 0
$.**$****$
4 9 0 0 0
5 10 0 0 0
6 11 0 0 0
7 4 8 0 12
