; Earn a million without wearing yourself out. There is no metric, so every action costs 1.
(define (domain career)
  (:requirements :typing :numeric-fluents :negative-preconditions
                 :disjunctive-preconditions :conditional-effects)
  (:types person)

  (:predicates
    (graduate ?p - person) (master ?p - person)
    (at-startup ?p - person) (at-megacorp ?p - person)
    (overtime-allowed ?p - person))  ; earned by ordinary work, lost by a vacation

  (:functions (money ?p - person) (health ?p - person) (hours ?p - person))

  (:action sleep
    :parameters (?p - person)
    :precondition (< (health ?p) 80)
    :effect (increase (health ?p) 20))

  ; Health stops at 100. Hours never go back to 0, so one vacation can follow another.
  (:action vacation
    :parameters (?p - person)
    :precondition (and (or (at-startup ?p) (at-megacorp ?p))
                       (>= (money ?p) 10000) (>= (hours ?p) 120))
    :effect (and (not (overtime-allowed ?p))
                 (decrease (money ?p) 10000)
                 (increase (hours ?p) 24)
                 (when (< (health ?p) 40) (increase (health ?p) 60))
                 (when (>= (health ?p) 40) (assign (health ?p) 100))))

  ; Nobody resigns: both jobs can be held at once.
  (:action join-startup
    :parameters (?p - person)
    :precondition (graduate ?p)
    :effect (at-startup ?p))

  (:action join-megacorp
    :parameters (?p - person)
    :precondition (master ?p)
    :effect (at-megacorp ?p))

  (:action work-startup
    :parameters (?p - person)
    :precondition (and (at-startup ?p) (>= (health ?p) 50))
    :effect (and (increase (money ?p) 40000) (decrease (health ?p) 40)
                 (increase (hours ?p) 40)
                 (when (>= (hours ?p) 40) (overtime-allowed ?p))))

  (:action work-megacorp
    :parameters (?p - person)
    :precondition (and (at-megacorp ?p) (>= (health ?p) 50))
    :effect (and (increase (money ?p) 60000) (decrease (health ?p) 40)
                 (increase (hours ?p) 40)
                 (when (>= (hours ?p) 40) (overtime-allowed ?p))))

  (:action overtime-startup
    :parameters (?p - person)
    :precondition (and (at-startup ?p) (overtime-allowed ?p) (>= (health ?p) 55))
    :effect (and (increase (money ?p) 80000) (decrease (health ?p) 45)
                 (increase (hours ?p) 20)))

  (:action overtime-megacorp
    :parameters (?p - person)
    :precondition (and (at-megacorp ?p) (overtime-allowed ?p) (>= (health ?p) 60))
    :effect (and (increase (money ?p) 120000) (decrease (health ?p) 50)
                 (increase (hours ?p) 20)))

  (:action study-university
    :parameters (?p - person)
    :precondition (and (not (graduate ?p)) (>= (money ?p) 5000) (>= (health ?p) 35))
    :effect (and (graduate ?p)
                 (decrease (money ?p) 5000) (decrease (health ?p) 25)
                 (increase (hours ?p) 320)))

  (:action study-highschool
    :parameters (?p - person)
    :precondition (and (not (master ?p)) (>= (money ?p) 20000) (>= (health ?p) 45))
    :effect (and (master ?p)
                 (decrease (money ?p) 20000) (decrease (health ?p) 35)
                 (increase (hours ?p) 480))))
