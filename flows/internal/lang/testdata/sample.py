"""A docstring that holds code.

def not_a_function(): pass
"""

import functools


@functools.cache
@functools.wraps(
    len,
)
def size(text: str = "(", other: str = '#') -> int:
    query = """
class NotAClass:
"""
# a comment at the margin, with def unreal(): in it
    return len(text) + \
len(query + other)


class Größe:
    async def fetch(
        self,
    ) -> str:
        def inner() -> str: return r"\""

        return inner()

    class Meta: ...
