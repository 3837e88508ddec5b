"""A plain Boggle solver, which shares no code with the compiled one: a dict trie and recursion."""

import math

POINTS = {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}


def plain_trie(words):
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return root


def touch(one, other, size):
    rows, columns = abs(one // size - other // size), abs(one % size - other % size)
    return max(rows, columns) == 1


NEIGHBOURS = {
    size: [[b for b in range(size**2) if touch(a, b, size)] for a in range(size**2)]
    for size in (3, 4, 5)
}


def plain_words(faces, trie):
    near, found, used = NEIGHBOURS[math.isqrt(len(faces))], set(), [False] * len(faces)

    def visit(cell, node):
        for letter in faces[cell]:
            node = node.get(letter)
            if node is None:
                return
        if len(node.get("", "")) >= 3:
            found.add(node[""])
        used[cell] = True
        for other in near[cell]:
            if not used[other]:
                visit(other, node)
        used[cell] = False

    for cell in range(len(faces)):
        visit(cell, trie)
    return found


def plain_score(words):
    return sum(POINTS.get(len(word), 11) for word in words)
