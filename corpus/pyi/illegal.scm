; extends: python
