# For light terminals.
version: 1
dark: false
colours:
  background: "#fcfcfa"
  panel: "#ecece6"
  cursor: "#d5e2f5"
  text: "#1f2328"
  muted: "#5c6470"
  accent: "#0a58ca"
  pass: "#17702f"
  fail: "#c4161c"
  blocked: "#8a5300"
  unproven: "#7b35c9"
