"""What the default sweep of Delta costs on the novels, beside one run. In CPU seconds."""

import time

from corpora import data_folder, print_table

import whosehand


def seconds(function, *arguments, **options):
    taken = []
    for _ in range(2):
        began = time.process_time()
        function(*arguments, method="delta", jobs=1, **options)
        taken.append(time.process_time() - began)
    return min(taken)


if __name__ == "__main__":
    novels = sorted(data_folder().glob("english-novels/*"))
    test = novels[2::3]
    known = [novel for novel in novels if novel not in test]
    rows = []
    for distance in ("cosine", "eder"):
        one = seconds(whosehand.attribute, known, test, distance=distance)
        given = seconds(whosehand.grid, known, test=test, distance=distance)
        folds = seconds(whosehand.grid, novels, distance=distance)
        rows.append([distance, one, given, given / one, folds, folds / one])
    print_table(["Distance", "`attribute`", "`grid --test`", "Ratio", "`grid`", "Ratio"], rows)
