; One hand moves blocks, one at a time, between a table and the tops of towers.
(define (domain blocks)
  (:requirements :strips :typing)
  (:types block)

  (:predicates
    (on ?upper ?lower - block)
    (on-table ?b - block)
    (clear ?b - block)            ; nothing is on it, and it is not held
    (holding ?b - block)
    (hand-empty))

  (:action pick-up
    :parameters (?b - block)
    :precondition (and (hand-empty) (clear ?b) (on-table ?b))
    :effect (and (holding ?b) (not (hand-empty)) (not (clear ?b)) (not (on-table ?b))))

  (:action put-down
    :parameters (?b - block)
    :precondition (holding ?b)
    :effect (and (on-table ?b) (clear ?b) (hand-empty) (not (holding ?b))))

  (:action unstack
    :parameters (?upper ?lower - block)
    :precondition (and (hand-empty) (clear ?upper) (on ?upper ?lower))
    :effect (and (holding ?upper) (clear ?lower)
                 (not (hand-empty)) (not (clear ?upper)) (not (on ?upper ?lower))))

  (:action stack
    :parameters (?upper ?lower - block)
    :precondition (and (holding ?upper) (clear ?lower))
    :effect (and (on ?upper ?lower) (clear ?upper) (hand-empty)
                 (not (holding ?upper)) (not (clear ?lower)))))
