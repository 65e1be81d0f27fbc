"""`python -m arffmine`."""

from arffmine.cli.main import main

if __name__ == "__main__":
    main()
