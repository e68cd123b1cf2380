"""What people type, and the verdict on it. Both Python and the browser are held to these."""

DECIMAL = {"decimals": 2, "units": [], "right": [0.7401, 0.7599], "slips": {"sign": [-0.76, -0.74]}}
ROOT = {"decimals": 2, "units": ["倍", "x"], "right": [1.4, 1.42], "slips": {}}
WHOLE = {
    "decimals": 0,
    "units": ["バイト", "トークン", "bytes", "B"],
    "right": [23040, 23040],
    "slips": {"half": [11519.99, 11520.01]},
}

CASES = [
    (typed, rule, verdict)
    for rule, verdict, many in [
        (DECIMAL, ("right", None), "0.75|.75|+0.75|0.7401|0.7599|0.750| 0.75\n|0.75.|7.5E-1"),
        (DECIMAL, ("right", None), "０．７５|０。７５|　0.75　|0,75|0、75|0·75|0,750|0.75。"),
        (DECIMAL, ("right", None), "3/4|３／４|３・４|3 / 4|¾|3÷4|1.5/2|(-3)/(-4)|75%|７５ ％"),
        (DECIMAL, ("right", None), "=0.75|≈ 0.75|約0.75|≒0.75|~0.75|～０．７５|About 0.75|3/√16"),
        (DECIMAL, ("right", None), "4分の3|４分の３|-3/-4"),
        (DECIMAL, ("slip", "sign"), "-0.75|−0.75|－０．７５|ー0.75|ｰ0.75|–.75|—0.75|‐0.75|‑0.75"),
        (DECIMAL, ("slip", "sign"), "- 0.75|▲0.75|△0.75|-3/4|3/-4|(−0.75)|-75%"),
        (DECIMAL, ("wrong", None), "0.74|0.76|0.8|75|0|-0|1|4/3"),
        (DECIMAL, ("unreadable", None), "?|-|.|%|/|3/|/4|3/0|0/0|3/4/1|0.7.5|0.75 0.25|0.75, 0.25"),
        (DECIMAL, ("unreadable", None), "nan|inf|Infinity|1e999|1/1e999|0x1|1_0|--0.75|√|e|٣/٤"),
        (DECIMAL, ("unreadable", None), "3月4日|2027/3/4|0.5+0.25|0.75kg|<b>0.75</b>|10²|1½|1 1/2"),
        (DECIMAL, ("blank", None), "| |　|\t\n"),
        (ROOT, ("right", None), "1,414|√2|2/√2|√ 2|0.5√8|1.41倍|1.41 X|2/(√2)"),
        (WHOLE, ("right", None), "23040|23,040|２３，０４０|23 040|23040.0|23,040.00|2.304e4"),
        (WHOLE, ("right", None), "23040バイト|23040ﾊﾞｲﾄ|23,040 bytes|23040 B|46080/2"),
        (WHOLE, ("right", None), "23040トークン|2万3040|２万３０４０バイト"),
        (WHOLE, ("slip", "half"), "11520|11,520 bytes"),
        (WHOLE, ("wrong", None), "23041|23040.01|23.040|230,40|2万|23万40"),
        (WHOLE, ("unreadable", None), "23 kB|万|bytes|2,30,40"),
    ]
    for typed in many.split("|")
]
