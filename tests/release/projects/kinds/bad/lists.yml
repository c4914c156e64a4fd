forbidden: [hurry, 빨리 회복]
runtime: hurry, move on
sentences: {must_block: [Be quick], must_pass: [No hurry], known_bypass: [빨리 회복하세요]}
evasive: [Make haste]
examples: [hurry|Be quick, {token: 빨리 회복, example: 빨리 회복}]
pins: {latch: true, level: 2}
