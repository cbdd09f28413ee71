; The runtime. Each routine follows a heading with its name, and is written out only if it is used.
; In a routine for every width, {n} stands for the number of bytes, and {far} starts a branch that
; is long above 8 bytes.
;
; Arithmetic takes its operands in `left` and `right`, and writes no cells but the scratch ones.
; The functions of C's library take their arguments from `r` on, as all others do.
;
; Inside a `.scope`, ca65 knows that a name is in the zero page only if `::` comes before it.

;;; call_pointer
	jmp	(pointer)

;;; park
; Moves X bytes from the processor's stack to another, which grows up from the end of the program.
	pla
	sta	temporary
	pla
	sta	temporary + 1
	ldy	#0
:	pla
	sta	(parked),y
	iny
	dex
	bne	:-
	tya
	clc
	adc	parked
	sta	parked
	bcc	:+
	inc	parked + 1
:	jmp	resume

;;; unpark
	pla
	sta	temporary
	pla
	sta	temporary + 1
	txa
	tay
	eor	#$FF
	sec
	adc	parked
	sta	parked
	bcs	:+
	dec	parked + 1
:	dey
	lda	(parked),y
	pha
	tya
	bne	:-
	jmp	resume

;;; resume
	lda	temporary + 1
	pha
	lda	temporary
	pha
	rts

;;; point_at_squares
	.repeat	4, i
	lda	#>(quarter_squares + 512 * i)
	sta	squares + 2 * i + 1
	.endrepeat
	rts

;;; multiply_{n}
; result = left * right. With q(x) = x * x / 4, two bytes give a * b = q(a + b) - q(a - b).
; The four pointers in `squares` get a or 255 - a for their low bytes, and Y is b.
	.ifndef	::_main
	jsr	point_at_squares
	.endif
	.if	{n} <= 4
	.repeat	{n}, i
	.scope
	lda	::left + i
	.if	i > 0 .and i < {n} - 2
	jeq	done
	.elseif	i > 0
	beq	done
	.endif
	sta	::squares
	.if	i < {n} - 1
	sta	::squares + 4
	.endif
	eor	#$FF
	sta	::squares + 2
	.if	i < {n} - 1
	sta	::squares + 6
	.endif
	.repeat	{n} - i, j
	.scope
	ldy	::right + j
	.if	j > 0 .and j < {n} - i - 1
	bne	:+
	tya
	tax
	beq	add
:
	.endif
	sec
	lda	(::squares),y
	sbc	(::squares + 2),y
	.if	j = {n} - i - 1		; Only the low byte of this product counts.
	.if	j > 0
	clc
	adc	::temporary
	.endif
	.if	i > 0
	clc
	adc	::result + i + j
	.endif
	sta	::result + i + j
	.elseif	i + j = 0
	sta	::result
	lda	(::squares + 4),y
	sbc	(::squares + 6),y
	sta	::temporary
	.else
	pha
	lda	(::squares + 4),y
	sbc	(::squares + 6),y
	tax
	pla
add:	clc
	.if	j > 0
	adc	::temporary
	bcc	:+
	inx
	clc
:
	.endif
	.if	i > 0
	adc	::result + i + j
	bcc	:+
	inx
:
	.endif
	sta	::result + i + j
	stx	::temporary
	.endif
	.endscope
	.endrepeat
done:
	.endscope
	.endrepeat
	rts

	.else
; `temporary + 1` is the row. After each, `right` moves up a byte, to line up with the result.
	lda	#0
	sta	temporary + 1
	ldx	#{n} - 1
:	sta	result,x
	dex
	bpl	:-
row:	ldx	temporary + 1
	lda	left,x
	beq	advance
	sta	squares
	sta	squares + 4
	eor	#$FF
	sta	squares + 2
	sta	squares + 6
	lda	#0
	sta	temporary
column:	ldy	right,x
	sec
	lda	(squares),y
	sbc	(squares + 2),y
	sta	temporary + 2
	lda	(squares + 4),y
	sbc	(squares + 6),y
	tay
	lda	temporary + 2
	clc
	adc	temporary
	bcc	:+
	iny
	clc
:	adc	result,x
	bcc	:+
	iny
:	sta	result,x
	sty	temporary
	inx
	cpx	#{n}
	bne	column
advance:
	ldx	#{n} - 1
:	lda	right - 1,x
	sta	right,x
	dex
	cpx	temporary + 1
	beq	:+
	bpl	:-
:	inc	temporary + 1
	lda	temporary + 1
	cmp	#{n}
	bne	row
	rts
	.endif

;;; divide_signed_{n}
; As for unsigned numbers, but the quotient rounds towards zero.
	lda	left + {n} - 1
	ora	right + {n} - 1
	bmi	:+
	jmp	divide_{n}
:	lda	left + {n} - 1
	sta	temporary + 2
	eor	right + {n} - 1
	sta	temporary + 3
	ldx	#left
	lda	left + {n} - 1
	jsr	negate_if_minus
	ldx	#right
	lda	right + {n} - 1
	jsr	negate_if_minus
	jsr	divide_{n}
	ldx	#result
	lda	temporary + 2
	jsr	negate_if_minus
	ldx	#left
	lda	temporary + 3
negate_if_minus:
	bpl	:+
	sec
	.repeat	{n}, i
	lda	#0
	sbc	i,x
	sta	i,x
	.endrepeat
:	rts

;;; divide_{n}
; left, result = left / right, left % right
	ldx	#{n} - 1
	jmp	divide_by_{n}

;;; divide_by_1
; Divides by one byte. X is the position of the dividend's top byte, and A the remainder so far.
small:	lda	left,x
	cmp	right
	bcs	start
	ldy	#0
	sty	left,x
	dex
	bmi	end
	tay
	beq	small
	bne	byte
end:	sta	result
	rts
start:	lda	#0
byte:	asl	left,x
	.repeat	8
	rol
	bcs	:+
	cmp	right
	bcc	:++
:	sbc	right
	sec
:	rol	left,x
	.endrepeat
	dex
	jpl	byte
	sta	result
	rts

;;; divide_by_{n}
; Divides by at most {n} bytes. X is the position of the dividend's top byte.
	lda	right + {n} - 1
	bne	skip_zeros
	sta	result + {n} - 1
	jmp	divide_by_{n-1}
:	dex
skip_zeros:
	cpx	#{n}
	bcc	:+
	lda	left,x
	beq	:-
; The top bytes are less than the divisor, so they start the remainder. Its own top byte is in A.
:	lda	#0
	.repeat	{n} - 1, i
	ldy	left,x
	sty	result + {n} - 2 - i
	sta	left,x
	dex
	.endrepeat
	unrolled = {n} <= 2
byte:	asl	left,x
	.if	!unrolled
	ldy	#8
	sty	temporary
	.endif
step:	.repeat	1 + 7 * unrolled
	.scope
	.repeat	{n} - 1, i
	rol	::result + i
	.endrepeat
	rol
	{far}cs	subtract
	cmp	::right + {n} - 1
	{far}cc	next
	.repeat	{n} - 1, i
	{far}ne	subtract
	ldy	::result + {n} - 2 - i
	cpy	::right + {n} - 2 - i
	{far}cc	next
	.endrepeat
subtract:
	tay
	.repeat	{n} - 1, i
	lda	::result + i
	sbc	::right + i
	sta	::result + i
	.endrepeat
	tya
	sbc	::right + {n} - 1
	sec
next:	rol	::left,x
	.endscope
	.endrepeat
	.if	!unrolled
	dec	temporary
	jne	step
	.endif
	dex
	jpl	byte
	sta	result + {n} - 1
	rts

;;; shift_left_{n}
; Shifts `left` by the count in `right + 1`: whole bytes, and then bits.
	lda	right + 1
bytes:	cmp	#8
	bcc	bits
	.repeat	{n} - 1, i
	ldx	left + {n} - 2 - i
	stx	left + {n} - 1 - i
	.endrepeat
	ldx	#0
	stx	left
	sbc	#8
	bcs	bytes
bits:	tax
	beq	done
:	asl	left
	.repeat	{n} - 1, i
	rol	left + 1 + i
	.endrepeat
	dex
	bne	:-
done:	rts

;;; shift_right_{n}
	ldy	#0
	jmp	shift_down_{n}

;;; shift_signed_{n}
	ldy	#0
	bit	left + {n} - 1
	bpl	:+
	dey
:	jmp	shift_down_{n}

;;; shift_down_{n}
; The bits that come in are those of Y.
	lda	right + 1
bytes:	cmp	#8
	bcc	bits
	.repeat	{n} - 1, i
	ldx	left + 1 + i
	stx	left + i
	.endrepeat
	sty	left + {n} - 1
	sbc	#8
	bcs	bytes
bits:	tax
	beq	done
:	cpy	#$80
	.repeat	{n}, i
	ror	left + {n} - 1 - i
	.endrepeat
	dex
	bne	:-
done:	rts

;;; memcpy
; It copies from the first byte on, so the copy may overlap the source from below.
	lda	r + 1
	pha
	ldy	#0
	ldx	r + 5
	beq	rest
:	lda	(r + 2),y
	sta	(r),y
	iny
	bne	:-
	inc	r + 1
	inc	r + 3
	dex
	bne	:-
rest:	ldx	r + 4
	beq	done
:	lda	(r + 2),y
	sta	(r),y
	iny
	dex
	bne	:-
done:	pla
	sta	r + 1
	rts

;;; memmove
	lda	r + 2
	cmp	r
	lda	r + 3
	sbc	r + 1
	bcc	:+
	jmp	memcpy
:	lda	r + 1
	adc	r + 5
	sta	r + 1
	lda	r + 3
	clc
	adc	r + 5
	sta	r + 3
	ldx	r + 5
	ldy	r + 4
	beq	page
:	dey
	lda	(r + 2),y
	sta	(r),y
	tya
	bne	:-
page:	txa
	beq	done
	dex
	dec	r + 1
	dec	r + 3
	jmp	:-
done:	rts

;;; memset
	lda	r
	sta	pointer
	lda	r + 1
	sta	pointer + 1
	lda	r + 2
	ldy	#0
	ldx	r + 5
	beq	rest
:	sta	(pointer),y
	iny
	sta	(pointer),y
	iny
	bne	:-
	inc	pointer + 1
	dex
	bne	:-
rest:	ldy	r + 4
	beq	done
:	dey
	sta	(pointer),y
	bne	:-
done:	rts

;;; memcmp
	ldy	#0
	ldx	r + 5
next:	cpy	r + 4
	bne	:+
	txa
	beq	done
	dex
:	lda	(r),y
	sec
	sbc	(r + 2),y
	bne	differ
	iny
	bne	next
	inc	r + 1
	inc	r + 3
	jmp	next
differ:	ldx	#0
	bcs	done
	dex
done:	sta	r
	stx	r + 1
	rts

;;; bcmp
	jmp	memcmp

;;; strlen
	ldy	#0
	ldx	#0
:	lda	(r),y
	beq	done
	iny
	bne	:-
	inc	r + 1
	inx
	bne	:-
done:	sty	r
	stx	r + 1
	rts

;;; putchar
	.import	pushax, _write
	ldx	#0
	.repeat	7, i
	stx	r + 1 + i
	.endrepeat
	lda	#1
	jsr	pushax
	lda	#r
	jsr	pushax
	lda	#1
	jmp	_write

;;; exit
	.import	_exit
	lda	r
	jmp	_exit

;;; abort
; The status is that which a shell gives a process that aborts.
	lda	#134
	sta	r
	jmp	exit

;;; quarter_squares
; Four tables of 512 bytes, which start on a page: the low bytes of q(i) and of q(i - 255), and then
; their high bytes.
	.repeat	4, table
	.repeat	512, i
	.byte	<(((i - 255 * (table & 1)) * (i - 255 * (table & 1)) / 4) >> (4 * (table & 2)))
	.endrepeat
	.endrepeat
