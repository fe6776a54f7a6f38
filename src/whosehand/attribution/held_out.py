def fit_with_trials(method, training):
    raise NotImplementedError
