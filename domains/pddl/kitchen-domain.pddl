; A cook makes one dish at a time. One who is away must first be fetched.
(define (domain kitchen)
  (:requirements :typing :durative-actions :numeric-fluents)
  (:types cook dish)
  (:predicates (free ?c - cook) (away ?c - cook) (raw ?d - dish) (ready ?d - dish))
  (:functions (work ?d - dish))

  (:durative-action fetch
    :parameters (?c - cook)
    :duration (= ?duration 5)
    :condition (at start (away ?c))
    :effect (and (at start (not (away ?c))) (at end (free ?c))))

  (:durative-action make
    :parameters (?c - cook ?d - dish)
    :duration (= ?duration (work ?d))
    :condition (at start (and (free ?c) (raw ?d)))
    :effect (and (at start (and (not (free ?c)) (not (raw ?d))))
                 (at end (and (free ?c) (ready ?d))))))
