;; The loops that take nearly all of a model's time, in WebAssembly SIMD. rounding.py lays out the
;; matrices, and docs/assets/lab/workers/kernel.js calls these. An array is its first byte's address,
;; and a size or a stride is in bytes.
;;
;; Weights have 8 bits. A token's vector gets 16, since a few of its components are huge. Both come
;; two columns at a time, which is what i32x4.dot_i16x8_s multiplies and adds:
;;
;;   a tile of weights   [width / 2][8 rows][2]     16 bytes for each pair of columns
;;   a group of tokens   [width / 2][4 tokens][2]   likewise
;;
;; The sums are whole numbers, so a token gets the same result alone as in a group.
(module
  (import "model" "memory" (memory 1))

  ;; Rounds one token's floats, each times its column's scale, into the token's place in a group.
  ;; Returns the size of a step.
  (func (export "round") (param $x i32) (param $columns i32) (param $size i32) (param $to i32)
    (result f32)
    (local $at i32) (local $step f32)
    (local $v v128) (local $top v128) (local $total v128) (local $inverse v128)
    (loop $measure
      (local.set $v (f32x4.abs (f32x4.mul
        (v128.load (i32.add (local.get $x) (local.get $at)))
        (v128.load (i32.add (local.get $columns) (local.get $at))))))
      (local.set $top (f32x4.pmax (local.get $top) (local.get $v)))
      (local.set $total (f32x4.add (local.get $total) (local.get $v)))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $measure (i32.lt_u (local.get $at) (local.get $size))))
    (local.set $step
      (f32.max
        (f32.max (f32x4.extract_lane 0 (local.get $top)) (f32x4.extract_lane 1 (local.get $top)))
        (f32.max (f32x4.extract_lane 2 (local.get $top)) (f32x4.extract_lane 3 (local.get $top)))))
    ;; Each component must fit 16 bits, and 127 times their sum 32 bits, at any width.
    (local.set $step
      (f32.max
        (f32.max (f32.div (local.get $step) (f32.const 32767)) (f32.const 1e-30))
        (f32.div
          (f32.add
            (f32.add (f32x4.extract_lane 0 (local.get $total)) (f32x4.extract_lane 1 (local.get $total)))
            (f32.add (f32x4.extract_lane 2 (local.get $total)) (f32x4.extract_lane 3 (local.get $total))))
          (f32.const 16e6))))
    (local.set $inverse (f32x4.splat (f32.div (f32.const 1) (local.get $step))))
    (loop $write
      (local.set $v (f32x4.mul (v128.load (local.get $x)) (v128.load (local.get $columns))))
      ;; Adding 1.5 × 2²³ rounds a float, and leaves the whole number in its low bytes.
      (local.set $v
        (f32x4.add (f32x4.mul (local.get $v) (local.get $inverse)) (f32x4.splat (f32.const 0x1.8p23))))
      (local.set $v (i8x16.shuffle 0 1 4 5 8 9 12 13 0 1 4 5 8 9 12 13 (local.get $v) (local.get $v)))
      (i32.store (local.get $to) (i32x4.extract_lane 0 (local.get $v)))
      (i32.store offset=16 (local.get $to) (i32x4.extract_lane 1 (local.get $v)))
      (local.set $to (i32.add (local.get $to) (i32.const 32)))
      (local.set $x (i32.add (local.get $x) (i32.const 16)))
      (local.set $columns (i32.add (local.get $columns) (i32.const 16)))
      (br_if $write (local.tee $size (i32.sub (local.get $size) (i32.const 16)))))
    (local.get $step))

  ;; Turns a token's sums into floats, in place: each times its row's scale, and the token's step.
  (func (export "scale") (param $y i32) (param $scales i32) (param $size i32) (param $step f32)
    (loop $rows
      (v128.store (local.get $y)
        (f32x4.mul (f32x4.convert_i32x4_s (v128.load (local.get $y)))
          (f32x4.mul (v128.load (local.get $scales)) (f32x4.splat (local.get $step)))))
      (local.set $y (i32.add (local.get $y) (i32.const 16)))
      (local.set $scales (i32.add (local.get $scales) (i32.const 16)))
      (br_if $rows (local.tee $size (i32.sub (local.get $size) (i32.const 16))))))

  ;; A tile times one token, as when the model writes.
  (func $one (param $tile i32) (param $end i32) (param $x i32) (param $y i32)
    (local $pair v128) (local $next v128) (local $low v128) (local $high v128)
    (loop $columns
      (local.set $pair (v128.load32_splat (local.get $x)))
      (local.set $next (v128.load32_splat offset=16 (local.get $x)))
      (local.set $low (i32x4.add (local.get $low) (i32x4.add
        (i32x4.dot_i16x8_s (v128.load8x8_s (local.get $tile)) (local.get $pair))
        (i32x4.dot_i16x8_s (v128.load8x8_s offset=16 (local.get $tile)) (local.get $next)))))
      (local.set $high (i32x4.add (local.get $high) (i32x4.add
        (i32x4.dot_i16x8_s (v128.load8x8_s offset=8 (local.get $tile)) (local.get $pair))
        (i32x4.dot_i16x8_s (v128.load8x8_s offset=24 (local.get $tile)) (local.get $next)))))
      (local.set $x (i32.add (local.get $x) (i32.const 32)))
      (local.set $tile (i32.add (local.get $tile) (i32.const 32)))
      (br_if $columns (i32.lt_u (local.get $tile) (local.get $end))))
    (v128.store (local.get $y) (local.get $low))
    (v128.store offset=16 (local.get $y) (local.get $high)))

  ;; A tile times the four tokens a to d, as when the model reads. Eight sums fit in registers.
  (func $four (param $tile i32) (param $end i32) (param $x i32) (param $y i32) (param $stride i32)
    (local $low v128) (local $high v128) (local $pair v128)
    (local $a0 v128) (local $b0 v128) (local $c0 v128) (local $d0 v128)
    (local $a1 v128) (local $b1 v128) (local $c1 v128) (local $d1 v128)
    (loop $columns
      (local.set $low (v128.load8x8_s (local.get $tile)))
      (local.set $high (v128.load8x8_s offset=8 (local.get $tile)))
      (local.set $pair (v128.load32_splat (local.get $x)))
      (local.set $a0 (i32x4.add (local.get $a0) (i32x4.dot_i16x8_s (local.get $low) (local.get $pair))))
      (local.set $a1 (i32x4.add (local.get $a1) (i32x4.dot_i16x8_s (local.get $high) (local.get $pair))))
      (local.set $pair (v128.load32_splat offset=4 (local.get $x)))
      (local.set $b0 (i32x4.add (local.get $b0) (i32x4.dot_i16x8_s (local.get $low) (local.get $pair))))
      (local.set $b1 (i32x4.add (local.get $b1) (i32x4.dot_i16x8_s (local.get $high) (local.get $pair))))
      (local.set $pair (v128.load32_splat offset=8 (local.get $x)))
      (local.set $c0 (i32x4.add (local.get $c0) (i32x4.dot_i16x8_s (local.get $low) (local.get $pair))))
      (local.set $c1 (i32x4.add (local.get $c1) (i32x4.dot_i16x8_s (local.get $high) (local.get $pair))))
      (local.set $pair (v128.load32_splat offset=12 (local.get $x)))
      (local.set $d0 (i32x4.add (local.get $d0) (i32x4.dot_i16x8_s (local.get $low) (local.get $pair))))
      (local.set $d1 (i32x4.add (local.get $d1) (i32x4.dot_i16x8_s (local.get $high) (local.get $pair))))
      (local.set $x (i32.add (local.get $x) (i32.const 16)))
      (local.set $tile (i32.add (local.get $tile) (i32.const 16)))
      (br_if $columns (i32.lt_u (local.get $tile) (local.get $end))))
    (v128.store (local.get $y) (local.get $a0))
    (v128.store offset=16 (local.get $y) (local.get $a1))
    (v128.store (local.tee $y (i32.add (local.get $y) (local.get $stride))) (local.get $b0))
    (v128.store offset=16 (local.get $y) (local.get $b1))
    (v128.store (local.tee $y (i32.add (local.get $y) (local.get $stride))) (local.get $c0))
    (v128.store offset=16 (local.get $y) (local.get $c1))
    (v128.store (local.tee $y (i32.add (local.get $y) (local.get $stride))) (local.get $d0))
    (v128.store offset=16 (local.get $y) (local.get $d1)))

  ;; The sums of x Wᵀ, [count, rows]. A tile serves every token while it is in the cache.
  (func (export "multiply") (param $tile i32) (param $rows i32) (param $width i32)
    (param $x i32) (param $count i32) (param $y i32)
    (local $size i32) (local $stride i32) (local $end i32)
    (local $token i32) (local $own i32) (local $to i32)
    (local.set $size (i32.shl (local.get $width) (i32.const 3))) ;; of a tile, and of a group
    (local.set $stride (i32.shl (local.get $rows) (i32.const 2)))
    (loop $tiles
      (local.set $end (i32.add (local.get $tile) (local.get $size)))
      (local.set $token (i32.const 0))
      (loop $tokens
        (local.set $own
          (i32.add (local.get $x) (i32.add
            (i32.mul (i32.shr_u (local.get $token) (i32.const 2)) (local.get $size))
            (i32.shl (i32.and (local.get $token) (i32.const 3)) (i32.const 2)))))
        (local.set $to (i32.add (local.get $y) (i32.mul (local.get $token) (local.get $stride))))
        (if (i32.le_u (i32.add (local.get $token) (i32.const 4)) (local.get $count))
          (then
            (call $four
              (local.get $tile) (local.get $end) (local.get $own) (local.get $to) (local.get $stride))
            (local.set $token (i32.add (local.get $token) (i32.const 4))))
          (else
            (call $one (local.get $tile) (local.get $end) (local.get $own) (local.get $to))
            (local.set $token (i32.add (local.get $token) (i32.const 1)))))
        (br_if $tokens (i32.lt_u (local.get $token) (local.get $count))))
      (local.set $tile (local.get $end))
      (local.set $y (i32.add (local.get $y) (i32.const 32)))
      (br_if $tiles (local.tee $rows (i32.sub (local.get $rows) (i32.const 8))))))

  ;; y = exp((x − shift) × factor), four at a time, so it may pass the end. It is 0 below about e⁻⁸⁷.
  ;; Math.exp is slower, and its last digit differs from one browser to another.
  (func (export "exp") (param $x i32) (param $size i32) (param $shift f32) (param $factor f32)
    (param $y i32)
    (local $v v128) (local $whole v128) (local $p v128)
    ;; In base 2, the whole part is a float's exponent, and Taylor's series gives the rest.
    (local.set $factor (f32.mul (local.get $factor) (f32.const 1.44269504)))
    (loop $fours
      (local.set $v (f32x4.sub (v128.load (local.get $x)) (f32x4.splat (local.get $shift))))
      (local.set $v (f32x4.mul (local.get $v) (f32x4.splat (local.get $factor))))
      (local.set $v (f32x4.pmax (local.get $v) (f32x4.splat (f32.const -127))))
      (local.set $v (f32x4.pmin (local.get $v) (f32x4.splat (f32.const 127))))
      (local.set $whole (f32x4.nearest (local.get $v)))
      (local.set $v (f32x4.sub (local.get $v) (local.get $whole)))
      (local.set $p (f32x4.splat (f32.const 0.00133336)))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $v)) (f32x4.splat (f32.const 0.00961813))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $v)) (f32x4.splat (f32.const 0.05550411))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $v)) (f32x4.splat (f32.const 0.24022651))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $v)) (f32x4.splat (f32.const 0.69314718))))
      (local.set $p (f32x4.add (f32x4.mul (local.get $p) (local.get $v)) (f32x4.splat (f32.const 1))))
      (local.set $whole (i32x4.trunc_sat_f32x4_s (local.get $whole)))
      (v128.store (local.get $y) (f32x4.mul (local.get $p)
        (i32x4.shl (i32x4.add (local.get $whole) (i32x4.splat (i32.const 127))) (i32.const 23))))
      (local.set $x (i32.add (local.get $x) (i32.const 16)))
      (local.set $y (i32.add (local.get $y) (i32.const 16)))
      (br_if $fours (i32.gt_s (local.tee $size (i32.sub (local.get $size) (i32.const 16))) (i32.const 0)))))

  ;; A query's dot product with each of `count` keys, which lie `stride` apart. It takes the four keys
  ;; a to d at a time, so it may pass the end.
  (func (export "score") (param $query i32) (param $key i32) (param $count i32)
    (param $size i32) (param $stride i32) (param $scores i32)
    (local $at i32) (local $own i32)
    (local $q v128) (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (loop $keys
      (local.set $at (i32.const 0))
      (local.set $a (local.tee $b (local.tee $c (local.tee $d (v128.const i32x4 0 0 0 0)))))
      (loop $components
        (local.set $q (v128.load (i32.add (local.get $query) (local.get $at))))
        (local.set $a (f32x4.add (local.get $a) (f32x4.mul (local.get $q) (v128.load
          (local.tee $own (i32.add (local.get $key) (local.get $at)))))))
        (local.set $b (f32x4.add (local.get $b) (f32x4.mul (local.get $q) (v128.load
          (local.tee $own (i32.add (local.get $own) (local.get $stride)))))))
        (local.set $c (f32x4.add (local.get $c) (f32x4.mul (local.get $q) (v128.load
          (local.tee $own (i32.add (local.get $own) (local.get $stride)))))))
        (local.set $d (f32x4.add (local.get $d) (f32x4.mul (local.get $q) (v128.load
          (local.tee $own (i32.add (local.get $own) (local.get $stride)))))))
        (local.set $at (i32.add (local.get $at) (i32.const 16)))
        (br_if $components (i32.lt_u (local.get $at) (local.get $size))))
      ;; Adding the even lanes to the odd ones, twice, leaves one sum for each key.
      (local.set $a (f32x4.add
        (i8x16.shuffle 0 1 2 3 8 9 10 11 16 17 18 19 24 25 26 27 (local.get $a) (local.get $b))
        (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31 (local.get $a) (local.get $b))))
      (local.set $c (f32x4.add
        (i8x16.shuffle 0 1 2 3 8 9 10 11 16 17 18 19 24 25 26 27 (local.get $c) (local.get $d))
        (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31 (local.get $c) (local.get $d))))
      (v128.store (local.get $scores) (f32x4.add
        (i8x16.shuffle 0 1 2 3 8 9 10 11 16 17 18 19 24 25 26 27 (local.get $a) (local.get $c))
        (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31 (local.get $a) (local.get $c))))
      (local.set $scores (i32.add (local.get $scores) (i32.const 16)))
      (local.set $key (i32.add (local.get $key) (i32.shl (local.get $stride) (i32.const 2))))
      (br_if $keys (i32.gt_s (local.tee $count (i32.sub (local.get $count) (i32.const 4))) (i32.const 0)))))

  ;; The weighted sum of `count` values, which lie as the keys do, eight components at a time.
  (func (export "mix") (param $weights i32) (param $values i32) (param $count i32)
    (param $size i32) (param $stride i32) (param $context i32)
    (local $at i32) (local $end i32) (local $value i32)
    (local $weight v128) (local $low v128) (local $high v128)
    (local.set $end (i32.add (local.get $weights) (i32.shl (local.get $count) (i32.const 2))))
    (loop $components
      (local.set $at (local.get $weights))
      (local.set $value (local.get $values))
      (local.set $low (local.tee $high (v128.const i32x4 0 0 0 0)))
      (loop $keys
        (local.set $weight (v128.load32_splat (local.get $at)))
        (local.set $low (f32x4.add (local.get $low)
          (f32x4.mul (local.get $weight) (v128.load (local.get $value)))))
        (local.set $high (f32x4.add (local.get $high)
          (f32x4.mul (local.get $weight) (v128.load offset=16 (local.get $value)))))
        (local.set $value (i32.add (local.get $value) (local.get $stride)))
        (local.set $at (i32.add (local.get $at) (i32.const 4)))
        (br_if $keys (i32.lt_u (local.get $at) (local.get $end))))
      (v128.store (local.get $context) (local.get $low))
      (v128.store offset=16 (local.get $context) (local.get $high))
      (local.set $context (i32.add (local.get $context) (i32.const 32)))
      (local.set $values (i32.add (local.get $values) (i32.const 32)))
      (br_if $components (local.tee $size (i32.sub (local.get $size) (i32.const 32)))))))
