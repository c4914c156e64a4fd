# The default.
version: 1
dark: true
colours:
  background: "#16181d"
  panel: "#22262e"
  cursor: "#2f3a4d"
  text: "#dde1e8"
  muted: "#9199a8"
  accent: "#7cb7ff"
  pass: "#6fcf8f"
  fail: "#ff7b72"
  blocked: "#f2c14e"
  unproven: "#cf9bff"
