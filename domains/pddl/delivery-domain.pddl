; Trucks carry parcels along the roads between towns.
(define (domain delivery)
  (:requirements :strips :typing :action-costs)
  (:types town thing - object
          parcel truck - thing)

  (:predicates
    (at ?x - thing ?t - town)
    (in ?p - parcel ?v - truck)
    (road ?from ?to - town))

  (:functions (length ?from ?to - town) (total-cost))

  (:action drive
    :parameters (?v - truck ?from ?to - town)
    :precondition (and (at ?v ?from) (road ?from ?to))
    :effect (and (at ?v ?to) (not (at ?v ?from)) (increase (total-cost) (length ?from ?to))))

  (:action load
    :parameters (?p - parcel ?v - truck ?t - town)
    :precondition (and (at ?p ?t) (at ?v ?t))
    :effect (and (in ?p ?v) (not (at ?p ?t)) (increase (total-cost) 1)))

  (:action unload
    :parameters (?p - parcel ?v - truck ?t - town)
    :precondition (and (in ?p ?v) (at ?v ?t))
    :effect (and (at ?p ?t) (not (in ?p ?v)) (increase (total-cost) 1))))
