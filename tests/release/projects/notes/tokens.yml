forbidden: [빨리 회복, 정신 차려]
