; Five columns, a to e, and five rows. Walls part d3 from c3 and from d2.
(define (problem three-pacmen)
  (:domain haunting)
  (:objects
    a1 b1 c1 d1 e1
    a2 b2 c2 d2 e2
    a3 b3 c3 d3 e3
    a4 b4 c4 d4 e4
    a5 b5 c5 d5 e5 - cell)
  (:init
    (at b2) (den b2) (scared)
    (pacman e1) (pacman d3) (pacman e5)
    (passage a1 b1) (passage a1 a2)
    (passage b1 a1) (passage b1 c1) (passage b1 b2)
    (passage c1 b1) (passage c1 d1) (passage c1 c2)
    (passage d1 c1) (passage d1 e1) (passage d1 d2)
    (passage e1 d1) (passage e1 e2)
    (passage a2 a1) (passage a2 b2) (passage a2 a3)
    (passage b2 b1) (passage b2 a2) (passage b2 c2) (passage b2 b3)
    (passage c2 c1) (passage c2 b2) (passage c2 d2) (passage c2 c3)
    (passage d2 d1) (passage d2 c2) (passage d2 e2)
    (passage e2 e1) (passage e2 d2) (passage e2 e3)
    (passage a3 a2) (passage a3 b3) (passage a3 a4)
    (passage b3 b2) (passage b3 a3) (passage b3 c3) (passage b3 b4)
    (passage c3 c2) (passage c3 b3) (passage c3 c4)
    (passage d3 e3) (passage d3 d4)
    (passage e3 e2) (passage e3 d3) (passage e3 e4)
    (passage a4 a3) (passage a4 b4) (passage a4 a5)
    (passage b4 b3) (passage b4 a4) (passage b4 c4) (passage b4 b5)
    (passage c4 c3) (passage c4 b4) (passage c4 d4) (passage c4 c5)
    (passage d4 d3) (passage d4 c4) (passage d4 e4) (passage d4 d5)
    (passage e4 e3) (passage e4 d4) (passage e4 e5)
    (passage a5 a4) (passage a5 b5)
    (passage b5 b4) (passage b5 a5) (passage b5 c5)
    (passage c5 c4) (passage c5 b5) (passage c5 d5)
    (passage d5 d4) (passage d5 c5) (passage d5 e5)
    (passage e5 e4) (passage e5 d5))
  (:goal (and (not (pacman e1)) (not (pacman d3)) (not (pacman e5)))))
