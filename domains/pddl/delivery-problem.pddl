; Four towns on a ring road.
(define (problem morning-round)
  (:domain delivery)
  (:objects ash elm fir oak - town
            van lorry - truck
            book cake lamp - parcel)
  (:init
    (road ash elm) (road elm ash) (= (length ash elm) 3) (= (length elm ash) 3)
    (road elm fir) (road fir elm) (= (length elm fir) 2) (= (length fir elm) 2)
    (road fir oak) (road oak fir) (= (length fir oak) 4) (= (length oak fir) 4)
    (road oak ash) (road ash oak) (= (length oak ash) 5) (= (length ash oak) 5)
    (at van ash) (at lorry oak)
    (at book ash) (at cake ash) (at lamp oak)
    (= (total-cost) 0))
  (:goal (and (at book elm) (at cake fir) (at lamp elm)))
  (:metric minimize (total-cost)))
