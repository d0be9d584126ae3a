/// Keeps a project's code built in the background: at the start, on request, and when a file that
/// it is made from is saved. It compiles and loads that code, so it needs the user's consent.
#pragma once

#include "link/build.h"

typedef struct LinkWorkshop LinkWorkshop;

typedef struct LinkProduct {
    LinkBuild build;
    Buffer schemas; ///< Of the module. They are also at link_schemas_path.
    bool failed;
    OrrError error;
} LinkProduct;

/// `wake`, which may be NULL, is called on another thread when a build starts or ends.
LinkWorkshop *link_workshop_create(const char *root, void (*wake)(void *user), void *user);
/// Cancels a build that is running. Accepts NULL.
void link_workshop_destroy(LinkWorkshop *workshop);

/// Asks for a build that starts no earlier than now.
void link_workshop_request(LinkWorkshop *workshop);
/// Whether a build is running or due, or its product is still to be taken.
bool link_workshop_is_busy(LinkWorkshop *workshop);
/// The next product, for the caller to destroy, or NULL.
LinkProduct *link_workshop_take(LinkWorkshop *workshop);
/// Accepts NULL.
void link_product_destroy(LinkProduct *product);
