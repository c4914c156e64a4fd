version: 1
dark: false
colours:
  background: "#fdf6e3"
  panel: "#eee8d5"
  cursor: "#ddd6c1"
  text: "#102a33"
  muted: "#52656b"
  accent: "#1561a0"
  pass: "#1c7a35"
  fail: "#c0211e"
  blocked: "#8a5a00"
  unproven: "#6a35b5"
