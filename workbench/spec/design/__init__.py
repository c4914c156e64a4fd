"""The test-design document: can it be expanded into cases?"""
