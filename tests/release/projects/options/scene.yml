hint: hurry
notes: {private: hurry, shown_text: Do hurry}
words: []
end:
