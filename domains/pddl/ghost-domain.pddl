; A ghost hunts Pacmen who stand still. While it is scared, they catch it instead.
(define (domain haunting)
  (:requirements :strips :typing :negative-preconditions)
  (:types cell)

  (:predicates
    (at ?c - cell) (scared)       ; the ghost
    (den ?c - cell)               ; where it comes back to life
    (pacman ?c - cell)
    (passage ?from ?to - cell))

  (:action drift
    :parameters (?from ?to - cell)
    :precondition (and (at ?from) (passage ?from ?to) (not (pacman ?to)))
    :effect (and (not (at ?from)) (at ?to)))

  ; Being caught is the only cure for being scared.
  (:action get-caught
    :parameters (?from ?to ?den - cell)
    :precondition (and (at ?from) (passage ?from ?to) (pacman ?to) (scared) (den ?den))
    :effect (and (not (at ?from)) (at ?den) (not (scared))))

  (:action eat
    :parameters (?from ?to - cell)
    :precondition (and (at ?from) (passage ?from ?to) (pacman ?to) (not (scared)))
    :effect (and (not (at ?from)) (at ?to) (not (pacman ?to)))))
