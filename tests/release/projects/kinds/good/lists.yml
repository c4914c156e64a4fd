forbidden: [hurry, 빨리 회복]
runtime: hurry, 빨리 회복, move on
sentences: {must_block: [Do hurry, 빨리 회복하세요], must_pass: [Rest], known_bypass: [Be quick]}
evasive: [Please hurry]
examples: [hurry|Do hurry, {token: 빨리 회복, example: 빨리 회복하세요}]
pins: {latch: true, level: 2}
